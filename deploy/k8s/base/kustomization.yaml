apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - network.yaml
  - lexicon.yaml
  - game.yaml
  - ai.yaml
  - web.yaml
  - ingress.yaml

labels:
  - pairs:
      app.kubernetes.io/part-of: letterhall
    includeTemplates: true

configMapGenerator:
  - name: letterhall
    literals:
      - LETTERHALL_HOST=0.0.0.0
      - LETTERHALL_METRICS_HOST=0.0.0.0
      - LETTERHALL_METRICS_PORT=9464
      - LETTERHALL_DATA_DIR=/data
      - LETTERHALL_LEXICON_ADDRESS=lexicon:50051
      - LETTERHALL_GAME_ADDRESS=game:50052
      - LETTERHALL_AI_ADDRESS=ai:50053
      - LETTERHALL_CONNECTION_AGE_SECONDS=15
      - LETTERHALL_DRAIN_SECONDS=5
      - LETTERHALL_GRACE_SECONDS=20

patches:
  - path: every-deployment.yaml
    target:
      kind: Deployment
