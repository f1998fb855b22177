"""Mail and chats: who sent each message, and which of its words are the sender's own."""

from verifier.documents.messages.rules import MAIL_RULES

__all__ = ["MAIL_RULES"]
