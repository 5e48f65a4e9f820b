# A small cluster seldom has a volume that several nodes can share.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: word-lists
spec:
  accessModes: [ReadWriteOnce]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lexicon
spec:
  template:
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: lexicon
