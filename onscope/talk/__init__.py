"""What a conversation has narrowed to, and keeping the rest out of the model's sight."""
