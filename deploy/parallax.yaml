# A configuration to start from. docs/configuration.md describes every key.
# Check yours with: ./parallax validate --config deploy/parallax.yaml

defaults: {interval: 30s, timeout: 2s}

targets:
  - example.com
  - name: example.com
    type: NS
  - name: www.example.com
    interval: 10s
    labels: {team: web}

# Without vantages there is one: this machine, with the resolvers of its resolv.conf.
# vantages:
#   - {name: public, kind: public, resolvers: [192.0.2.53]}
#   - {name: prod-vpc, kind: vpc, network: vpc-0a1b2c3d, resolvers: [10.0.0.2]}

# Hosted zones are evidence: they show which name servers and records a zone is meant to have.
# providers:
#   - {type: aws, regions: [us-east-1]}

# Without receivers, incidents are recorded and no alert is sent.
# receivers:
#   - {name: ops, type: slack, url: "${SLACK_WEBHOOK_URL}"}
#   - {name: audit, type: webhook, url: "https://hooks.example.com/dns", secret: "${WEBHOOK_SECRET}"}
