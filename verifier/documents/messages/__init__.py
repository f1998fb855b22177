"""Mail and chats: who sent each message, and which of its words are the sender's own."""
