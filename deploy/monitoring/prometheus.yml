# For compose.yaml. The alerts and the dashboard expect this job name and the `service` label.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: letterhall
    dns_sd_configs:
      - names: [lexicon, game, ai, web]
        type: A
        port: 9464
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
