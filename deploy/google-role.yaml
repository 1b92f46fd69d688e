title: Parallax reader
description: Lists Cloud DNS zones, records and server policies.
stage: GA
includedPermissions:
  - dns.managedZones.list
  - dns.policies.list
  - dns.resourceRecordSets.list
