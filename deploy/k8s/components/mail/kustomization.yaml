# Mail. The Secret `letterhall` needs the keys `smtp-url` and `public-url`, and may have `mail-from`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: game.yaml
  - target: { kind: NetworkPolicy, name: game }
    patch: |-
      - op: add
        path: /spec/egress/-
        value:
          ports: [{ port: 25 }, { port: 465 }, { port: 587 }]
