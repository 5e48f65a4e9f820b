# The kubelet's gRPC probes cannot speak TLS. These ask less, which is safe because callers follow
# each replica's gRPC health themselves.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: service
          startupProbe:
            grpc: null
            tcpSocket: { port: grpc }
          livenessProbe:
            grpc: null
            httpGet: { port: metrics, path: /metrics }
          readinessProbe:
            grpc: null
            tcpSocket: { port: grpc }
          volumeMounts:
            - name: tls
              mountPath: /tls
      volumes:
        - name: tls
          secret:
            secretName: letterhall-tls
