apiVersion: apps/v1
kind: Deployment
metadata:
  name: ai
spec:
  minReadySeconds: 50 # Callers must find a new pod before an old one goes.
  selector:
    matchLabels:
      app.kubernetes.io/name: ai
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ai
    spec:
      containers:
        - name: service
          command: [letterhall, run, ai]
          env:
            # It would otherwise count the node's cores as its own.
            - { name: LETTERHALL_AI_CORES, value: "1" }
          ports:
            - name: grpc
              containerPort: 50053
          startupProbe:
            grpc: { port: 50053, service: liveness }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            grpc: { port: 50053, service: liveness }
            timeoutSeconds: 5
          readinessProbe:
            grpc: { port: 50053 }
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: { cpu: "1", memory: 256Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          emptyDir:
            sizeLimit: 2Gi
---
apiVersion: v1
kind: Service
metadata:
  name: ai
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector:
    app.kubernetes.io/name: ai
  ports:
    - name: grpc
      port: 50053
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ai
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ai }
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ai
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: ai
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: ai
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: ai
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: game
      ports:
        - port: 50053
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: lexicon
      ports:
        - port: 50051
