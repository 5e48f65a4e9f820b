# It stays ready while other services are down, so that it can tell players which.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  minReadySeconds: 5
  selector:
    matchLabels:
      app.kubernetes.io/name: web
  template:
    metadata:
      labels:
        app.kubernetes.io/name: web
    spec:
      containers:
        - name: service
          command: [letterhall, run, web]
          ports:
            - name: http
              containerPort: 8000
          startupProbe:
            httpGet: { port: 8000, path: /healthz }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { port: 8000, path: /healthz }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { port: 8000, path: /readyz/web }
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: { cpu: 500m, memory: 320Mi }
            limits: { memory: 768Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app.kubernetes.io/name: web
  ports:
    - name: http
      port: 8000
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 100 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: web
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: web
  ingress:
    - ports:
        - port: 8000
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: game
      ports:
        - port: 50052
