apiVersion: 1
providers:
  - name: letterhall
    type: file
    options:
      path: /etc/grafana/dashboards
