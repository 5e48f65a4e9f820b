# Two or more replicas of each service, TLS throughout, and a PostgreSQL that you provide.
# Put your own image, host name and pod network in place of the examples.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: letterhall

resources:
  - ../../base

components:
  - ../../components/tls

images:
  - name: letterhall
    newName: registry.example.com/letterhall
    newTag: 0.1.0

configMapGenerator:
  - name: letterhall
    behavior: merge
    literals:
      - LETTERHALL_TRUSTED_PROXIES=10.0.0.0/8 # The pod network, where the ingress controller runs.

patches:
  - target:
      kind: Ingress
    patch: |
      - { op: add, path: /spec/rules/0/host, value: letterhall.example.com }
      - op: add
        path: /spec/tls
        value: [{ hosts: [letterhall.example.com], secretName: letterhall-public-tls }]
