# Closes every pod but for DNS and metrics. Each service's own policy opens what it needs.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: every-pod
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              letterhall/reads-metrics: "true"
      ports:
        - port: 9464
  egress:
    - ports:
        - { port: 53, protocol: UDP }
        - { port: 53, protocol: TCP }
