from host.core.wording import Labels

__all__ = ["Labels"]
