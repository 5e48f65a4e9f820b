# TLS between the services, with the certificate in the Secret `letterhall-tls`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

configMapGenerator:
  - name: letterhall
    behavior: merge
    literals:
      - LETTERHALL_TLS_CERT=/tls/tls.crt
      - LETTERHALL_TLS_KEY=/tls/tls.key
      - LETTERHALL_TLS_CA=/tls/ca.crt

patches:
  - path: grpc-services.yaml
    target:
      kind: Deployment
      name: lexicon|game|ai
  - path: web.yaml
