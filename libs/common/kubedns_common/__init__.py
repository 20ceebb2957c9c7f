"""What the kubedns services share."""
