"""What is chosen before the deal: the rules, the variants and the policies."""
