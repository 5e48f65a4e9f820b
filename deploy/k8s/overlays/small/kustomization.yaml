# One replica of each service and a PostgreSQL of its own. It fits on one node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: letterhall

resources:
  - ../../base
  - postgres.yaml

images:
  - name: letterhall
    newTag: 0.1.0

configMapGenerator:
  - name: letterhall
    behavior: merge
    literals:
      - LETTERHALL_TRUSTED_PROXIES=10.0.0.0/8 # The pod network, where the ingress controller runs.

patches:
  - path: lexicon-on-one-node.yaml
  - target:
      kind: HorizontalPodAutoscaler
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 1 }
      - { op: replace, path: /spec/maxReplicas, value: 2 }
  - target:
      kind: Deployment
    patch: |
      - { op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 250m }
