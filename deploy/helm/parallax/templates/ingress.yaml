{{- if and .Values.backend.enabled .Values.ingress.enabled }}
{{- $ingress := .Values.ingress }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "parallax.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "parallax.labels" . | nindent 4 }}
  {{- with $ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if $ingress.tls }}
  tls:
    - hosts: [{{ quote $ingress.host }}]
      {{- with $ingress.tlsSecretName }}
      secretName: {{ quote . }}
      {{- end }}
  {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "parallax.name" . }}-diagnosis
                port: {name: http}
{{- end }}
