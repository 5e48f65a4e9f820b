apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - name: LETTERHALL_SMTP_URL
              valueFrom:
                secretKeyRef: { name: letterhall, key: smtp-url }
            - name: LETTERHALL_PUBLIC_URL
              valueFrom:
                secretKeyRef: { name: letterhall, key: public-url }
            - name: LETTERHALL_MAIL_FROM
              valueFrom:
                secretKeyRef: { name: letterhall, key: mail-from, optional: true }
