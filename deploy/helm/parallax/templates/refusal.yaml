{{- with include "parallax.problems" . | splitList "\n" | compact | uniq }}
{{- fail (printf "\n\nThese values cannot be installed (see docs/deployment.md):\n  - %s" (join "\n  - " .)) }}
{{- end }}
