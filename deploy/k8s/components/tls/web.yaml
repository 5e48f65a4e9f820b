# The front end only calls, so it gets no private key.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - name: service
          volumeMounts:
            - name: tls
              mountPath: /tls
      volumes:
        - name: tls
          secret:
            secretName: letterhall-tls
            items:
              - { key: ca.crt, path: ca.crt }
