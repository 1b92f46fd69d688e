{{- /* A probe's garbage dies young, so a larger nursery would only take memory. */}}
{{- range $vantage := .Values.probe.vantages }}
{{- include "parallax.workload" (dict
      "root" $
      "service" "probe"
      "component" (printf "probe-%s" (include "parallax.slug" $vantage))
      "settings" (dict "PARALLAX_VANTAGE" $vantage "JDK_JAVA_OPTIONS" "-XX:MaxNewSize=24m")
      "account" (include "parallax.probeAccount" $)) }}
{{- end }}
