# What to add to a Prometheus in the cluster. Label its namespace letterhall/reads-metrics=true.
rule_files: [alerts.yml]

scrape_configs:
  - job_name: letterhall
    kubernetes_sd_configs:
      - role: pod
        namespaces:
          names: [letterhall]
    relabel_configs:
      - source_labels: [__meta_kubernetes_pod_container_port_name]
        regex: metrics
        action: keep
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name]
        target_label: service
      - source_labels: [__meta_kubernetes_pod_name]
        target_label: instance
