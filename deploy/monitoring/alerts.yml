# Tested by `promtool test rules alerts_test.yml`. Each alert carries its line of runbook.
groups:
  - name: letterhall
    rules:
      - alert: LetterhallServiceDown
        expr: |
          max by (service) (up{job="letterhall"}) == 0
          or absent(up{job="letterhall", service="lexicon"})
          or absent(up{job="letterhall", service="game"})
          or absent(up{job="letterhall", service="ai"})
          or absent(up{job="letterhall", service="web"})
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No replica of the {{ $labels.service }} service answers.
          runbook: Read its last log line, which names a bad setting. Play resumes by itself once it is back.

      # `serve` and gunicorn count their restarts. Kubernetes' show as new start times, or, if the
      # container dies before it can be scraped, as a pod that never answers.
      - alert: LetterhallCrashLooping
        expr: |
          max by (service, instance) (
            increase(letterhall_restarts_total[30m]) >= 3
            or changes(letterhall_start_time_seconds[30m]) >= 3
            or up{job="letterhall"} == 0
          )
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: The {{ $labels.service }} service at {{ $labels.instance }} keeps restarting, or cannot start.
          runbook: Read the last log lines before a restart (`kubectl logs --previous`), check its memory limit, and roll back if it came with a release.

      - alert: LetterhallRequestsFailing
        expr: |
          sum(rate(letterhall_http_requests_total{status=~"5.."}[5m]))
          / sum(rate(letterhall_http_requests_total[5m])) > 0.02
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $value | humanizePercentage }} of HTTP requests fail."
          runbook: Take a failed request's id from the web log, and search the other services' logs for it.

      - alert: LetterhallCallsCrashing
        expr: |
          sum by (service, method) (
            increase(letterhall_rpc_duration_seconds_count{code="INTERNAL"}[10m])
          ) > 0
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.method }} crashed in the {{ $labels.service }} service."
          runbook: This is a bug. Report the traceback logged as "call crashed", and roll back if it came with a release.

      - alert: LetterhallMovesSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(letterhall_http_request_duration_seconds_bucket{route=~".*/actions"}[5m])
          )) > 0.5
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: One move in a hundred takes over {{ $value | humanizeDuration }}.
          runbook: If database time rose too, look at the database. If not, add replicas of the busiest service.

      - alert: LetterhallOverloaded
        expr: sum(rate(letterhall_http_requests_shed_total[5m])) > 0.1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: The front end is turning requests or sockets away.
          runbook: If the game service is slow, mend that first. If not, add web replicas.

      - alert: LetterhallWorkOverdue
        expr: max by (kind) (letterhall_oldest_due_seconds{kind!~"review|expiry|push_.*|mail_.*"}) > 30
        for: 2m
        labels: { severity: page }
        annotations:
          summary: The oldest due {{ $labels.kind }} has waited {{ $value | humanizeDuration }}.
          runbook: For computer turns, check the AI and lexicon services and add AI replicas. For deadlines, check the database.

      - alert: LetterhallDatabaseFailing
        expr: sum(rate(letterhall_database_errors_total[2m])) > 0
        for: 3m
        labels: { severity: page }
        annotations:
          summary: The game service's database operations are failing.
          runbook: Check that the database is up and has disk space and free connections. No confirmed move is lost meanwhile.

      - alert: LetterhallDatabaseSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(letterhall_database_duration_seconds_bucket[5m])
          )) > 0.25
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: One database operation in a hundred takes over {{ $value | humanizeDuration }}.
          runbook: Look at the database's disk latency, CPU and lock waits. The dashboard shows which operation is slow.

      - alert: LetterhallAiBehind
        expr: |
          sum(rate(letterhall_ai_hurried_total[10m]))
          / sum(rate(letterhall_ai_think_seconds_count[10m])) > 0.25
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: The AI cuts its thinking short in {{ $value | humanizePercentage }} of turns.
          runbook: Games go on, against weaker play. Add AI replicas or cores.

      - alert: LetterhallWordListLost
        expr: sum(increase(letterhall_lexicon_substitutions_total[30m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: A game's version of its word list is gone, so the current version judges it.
          runbook: Check that all lexicon replicas share one lasting data volume, and restore its word-lists folder.

      - alert: LetterhallWordListsDiffer
        expr: count by (list) (count by (list, hash) (letterhall_lexicon_list_words)) > 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: Lexicon replicas disagree on the words of the list {{ $labels.list }}.
          runbook: Give every replica the same word file, and restart them all.

      - alert: LetterhallMailFailing
        expr: |
          sum(increase(letterhall_mails_total{outcome!="sent"}[15m]))
          > 2 + sum(increase(letterhall_mails_total{outcome="sent"}[15m]))
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Most tries to send mail fail or are refused.
          runbook: The game service logs the cause as "mail failed" or "mail refused". Check the mail server, its certificate and the password in --smtp-url.

      - alert: LetterhallBackupOld
        expr: min(letterhall_backup_age_seconds) > 2 * 24 * 3600
        for: 2h
        labels: { severity: ticket }
        annotations:
          summary: The hall has had no backup in the last two days.
          runbook: Run `letterhall db backup`, or read why `serve` says that its daily backup failed. Drop this rule if you back the database up by other means.
