apiVersion: v2
name: parallax
description: DNS monitoring that says why a name fails. Installs the backend, probes, or both.
type: application
version: 0.2.0
appVersion: "0.2.0"
kubeVersion: ">=1.25.0-0"
keywords: [dns, monitoring]
