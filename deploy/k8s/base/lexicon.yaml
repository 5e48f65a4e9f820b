apiVersion: apps/v1
kind: Deployment
metadata:
  name: lexicon
spec:
  minReadySeconds: 50 # Callers must find a new pod before an old one goes.
  selector:
    matchLabels:
      app.kubernetes.io/name: lexicon
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lexicon
    spec:
      containers:
        - name: service
          command: [letterhall, run, lexicon]
          env:
            - name: LETTERHALL_LEXICON_TOKEN
              valueFrom:
                secretKeyRef:
                  name: letterhall
                  key: lexicon-token
                  optional: true
          ports:
            - name: grpc
              containerPort: 50051
          startupProbe:
            grpc: { port: 50051, service: liveness }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            grpc: { port: 50051, service: liveness }
            timeoutSeconds: 5
          readinessProbe:
            grpc: { port: 50051 }
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: { cpu: 100m, memory: 192Mi }
            limits: { memory: 512Mi }
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: word-lists
---
# Old versions of the word lists, which games under way still use. All replicas share it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: word-lists
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: lexicon
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector:
    app.kubernetes.io/name: lexicon
  ports:
    - name: grpc
      port: 50051
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: lexicon
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: lexicon }
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 100 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lexicon
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: lexicon
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lexicon
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lexicon
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: game
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: ai
        - namespaceSelector:
            matchLabels:
              letterhall/checks-words: "true"
      ports:
        - port: 50051
