"""The subcommands of `party-host`, one module each."""
