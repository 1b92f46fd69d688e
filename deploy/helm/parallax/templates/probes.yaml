{{- range $vantage := .Values.probe.vantages }}
{{- include "parallax.workload" (dict
      "root" $
      "service" "probe"
      "component" (printf "probe-%s" (include "parallax.slug" $vantage))
      "settings" (dict "PARALLAX_VANTAGE" $vantage)
      "account" (include "parallax.probeAccount" $)) }}
{{- end }}
