- id: driftlens
  name: driftlens
  description: Finds secrets, and code that drifts on every plan, in Terraform and OpenTofu.
  entry: driftlens check
  language: node
  # A finding may span files, so the whole folder is checked.
  pass_filenames: false
  files: \.(tf|tofu|tfvars|tfstate|hcl|json|log|txt)$
