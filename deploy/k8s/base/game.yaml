# It has no writable /data: a replica without a database URL fails rather than keep games in SQLite.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  minReadySeconds: 50 # Callers must find a new pod before an old one goes.
  selector:
    matchLabels:
      app.kubernetes.io/name: game
  template:
    metadata:
      labels:
        app.kubernetes.io/name: game
    spec:
      containers:
        - name: service
          command: [letterhall, run, game]
          env:
            - name: LETTERHALL_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: letterhall
                  key: database-url
          ports:
            - name: grpc
              containerPort: 50052
          startupProbe:
            grpc: { port: 50052, service: liveness }
            periodSeconds: 1
            failureThreshold: 600 # It may be migrating the database.
          livenessProbe:
            grpc: { port: 50052, service: liveness }
            timeoutSeconds: 5
          readinessProbe:
            grpc: { port: 50052 }
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: game
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector:
    app.kubernetes.io/name: game
  ports:
    - name: grpc
      port: 50052
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: game
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: game }
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 100 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: game
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: game
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: game
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: game
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: web
      ports:
        - port: 50052
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: lexicon
      ports:
        - port: 50051
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: ai
      ports:
        - port: 50053
    - ports:
        - port: 5432
    # The browsers' push services, which have no fixed addresses.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports:
        - port: 443
