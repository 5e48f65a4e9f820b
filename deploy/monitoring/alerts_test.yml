# Each alert is quiet through twenty ordinary minutes, and fires in the twenty bad ones after.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: LetterhallServiceDown
    interval: 1m
    input_series:
      - series: 'up{job="letterhall", service="lexicon", instance="1"}'
        values: 1x40
      - series: 'up{job="letterhall", service="web", instance="1"}'
        values: 1x40
      - series: 'up{job="letterhall", service="web", instance="2"}'
        values: 0x40
      - series: 'up{job="letterhall", service="game", instance="1"}'
        values: 1x20 0x20
      - series: 'up{job="letterhall", service="ai", instance="1"}'
        values: 1x20 stale
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallServiceDown 'ALERTS{alertname="LetterhallServiceDown", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallServiceDown
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallServiceDown", alertstate="firing", severity="page", service="game"}'
            value: 1
          - labels: 'ALERTS{alertname="LetterhallServiceDown", alertstate="firing", severity="page", job="letterhall", service="ai"}'
            value: 1

  - name: LetterhallCrashLooping
    interval: 1m
    input_series:
      - series: 'letterhall_restarts_total{service="game", instance="under-serve", process="service"}'
        values: 0x20 5+5x20
      - series: 'letterhall_restarts_total{service="web", instance="workers-die", process="worker"}'
        values: 0x20 1+1x20
      - series: 'letterhall_start_time_seconds{service="ai", instance="pod-restarts"}'
        values: 0x20 1260 _ 1380 _ _ 1560x20
      - series: 'up{job="letterhall", service="ai", instance="pod-never-up"}'
        values: _x20 0x20
      - series: 'letterhall_restarts_total{service="lexicon", instance="only-twice", process="service"}'
        values: 0x5 1x15 2x20
      - series: 'letterhall_start_time_seconds{service="lexicon", instance="only-twice"}'
        values: 0x5 360x15 1320x20
      - series: 'up{job="letterhall", service="lexicon", instance="only-twice"}'
        values: 1x4 0 1x14 0 1x20
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallCrashLooping 'ALERTS{alertname="LetterhallCrashLooping", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallCrashLooping
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallCrashLooping", alertstate="firing", severity="ticket", service="game", instance="under-serve"}'
            value: 1
          - labels: 'ALERTS{alertname="LetterhallCrashLooping", alertstate="firing", severity="ticket", service="web", instance="workers-die"}'
            value: 1
          - labels: 'ALERTS{alertname="LetterhallCrashLooping", alertstate="firing", severity="ticket", service="ai", instance="pod-restarts"}'
            value: 1
          - labels: 'ALERTS{alertname="LetterhallCrashLooping", alertstate="firing", severity="ticket", service="ai", instance="pod-never-up"}'
            value: 1

  - name: LetterhallRequestsFailing
    interval: 1m
    input_series:
      - series: 'letterhall_http_requests_total{status="200"}'
        values: 0+100x40
      - series: 'letterhall_http_requests_total{status="422"}'
        values: 0+50x40
      - series: 'letterhall_http_requests_total{status="503"}'
        values: 0+1x20 30+10x20
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallRequestsFailing 'ALERTS{alertname="LetterhallRequestsFailing", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallRequestsFailing
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallRequestsFailing", alertstate="firing", severity="page"}'
            value: 1

  - name: LetterhallCallsCrashing
    interval: 1m
    input_series:
      - series: 'letterhall_rpc_duration_seconds_count{service="ai", method="ChooseMove", code="UNAVAILABLE"}'
        values: 0+5x40
      - series: 'letterhall_rpc_duration_seconds_count{service="ai", method="ChooseMove", code="INTERNAL"}'
        values: 0x35 1x5
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallCallsCrashing 'ALERTS{alertname="LetterhallCallsCrashing", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallCallsCrashing
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallCallsCrashing", alertstate="firing", severity="ticket", service="ai", method="ChooseMove"}'
            value: 1

  - name: LetterhallMovesSlow
    interval: 1m
    input_series:
      - series: 'letterhall_http_request_duration_seconds_bucket{route="/api/v1/games/<game_id>/actions", le="0.1"}'
        values: 0+100x20 2090+90x20
      - series: 'letterhall_http_request_duration_seconds_bucket{route="/api/v1/games/<game_id>/actions", le="2.5"}'
        values: 0+100x41
      - series: 'letterhall_http_request_duration_seconds_bucket{route="/api/v1/games/<game_id>/actions", le="+Inf"}'
        values: 0+100x41
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallMovesSlow 'ALERTS{alertname="LetterhallMovesSlow", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallMovesSlow
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallMovesSlow", alertstate="firing", severity="ticket"}'
            value: 1

  - name: LetterhallOverloaded
    interval: 1m
    input_series:
      - series: 'letterhall_http_requests_shed_total'
        values: 0+1x20 80+60x20
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallOverloaded 'ALERTS{alertname="LetterhallOverloaded", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallOverloaded
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallOverloaded", alertstate="firing", severity="page"}'
            value: 1

  - name: LetterhallWorkOverdue
    interval: 1m
    input_series:
      - series: 'letterhall_oldest_due_seconds{kind="review"}'
        values: 600x40
      - series: 'letterhall_oldest_due_seconds{kind="computer_turn"}'
        values: 2x20 60+60x20
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallWorkOverdue 'ALERTS{alertname="LetterhallWorkOverdue", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallWorkOverdue
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallWorkOverdue", alertstate="firing", severity="page", kind="computer_turn"}'
            value: 1

  - name: LetterhallDatabaseFailing
    interval: 1m
    input_series:
      - series: 'letterhall_database_errors_total'
        values: 0x18 4x2 10+10x20
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallDatabaseFailing 'ALERTS{alertname="LetterhallDatabaseFailing", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallDatabaseFailing
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallDatabaseFailing", alertstate="firing", severity="page"}'
            value: 1

  - name: LetterhallDatabaseSlow
    interval: 1m
    input_series:
      - series: 'letterhall_database_duration_seconds_bucket{le="0.1"}'
        values: 0+100x20 2090+90x20
      - series: 'letterhall_database_duration_seconds_bucket{le="2.5"}'
        values: 0+100x41
      - series: 'letterhall_database_duration_seconds_bucket{le="+Inf"}'
        values: 0+100x41
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallDatabaseSlow 'ALERTS{alertname="LetterhallDatabaseSlow", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallDatabaseSlow
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallDatabaseSlow", alertstate="firing", severity="ticket"}'
            value: 1

  - name: LetterhallAiBehind
    interval: 1m
    input_series:
      - series: 'letterhall_ai_think_seconds_count'
        values: 0+100x60
      - series: 'letterhall_ai_hurried_total'
        values: 0+10x20 290+90x40
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallAiBehind 'ALERTS{alertname="LetterhallAiBehind", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallAiBehind
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallAiBehind", alertstate="firing", severity="ticket"}'
            value: 1

  - name: LetterhallWordListLost
    interval: 1m
    input_series:
      - series: 'letterhall_lexicon_substitutions_total'
        values: 0x30 1x10
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallWordListLost 'ALERTS{alertname="LetterhallWordListLost", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallWordListLost
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallWordListLost", alertstate="firing", severity="ticket"}'
            value: 1

  - name: LetterhallWordListsDiffer
    interval: 1m
    input_series:
      - series: 'letterhall_lexicon_list_words{list="club", hash="a", instance="1"}'
        values: 900x40
      - series: 'letterhall_lexicon_list_words{list="club", hash="b", instance="2"}'
        values: 901x40
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallWordListsDiffer 'ALERTS{alertname="LetterhallWordListsDiffer", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallWordListsDiffer
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallWordListsDiffer", alertstate="firing", severity="ticket", list="club"}'
            value: 1

  - name: LetterhallMailFailing
    interval: 1m
    input_series:
      - series: 'letterhall_mails_total{kind="reminder", outcome="sent"}'
        values: 0+2x20 40x20
      - series: 'letterhall_mails_total{kind="reminder", outcome="failed"}'
        values: 0+1x40
    promql_expr_test:
      - eval_time: 20m
        expr: &LetterhallMailFailing 'ALERTS{alertname="LetterhallMailFailing", alertstate="firing"}'
        exp_samples: []
      - eval_time: 40m
        expr: *LetterhallMailFailing
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallMailFailing", alertstate="firing", severity="ticket"}'
            value: 1

  - name: LetterhallBackupOld
    interval: 1m
    input_series:
      - series: letterhall_backup_age_seconds
        values: 162000+60x360
    promql_expr_test:
      - eval_time: 4h
        expr: &LetterhallBackupOld 'ALERTS{alertname="LetterhallBackupOld", alertstate="firing"}'
        exp_samples: []
      - eval_time: 6h
        expr: *LetterhallBackupOld
        exp_samples:
          - labels: 'ALERTS{alertname="LetterhallBackupOld", alertstate="firing", severity="ticket"}'
            value: 1
