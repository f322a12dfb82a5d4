"""The AI agent, AI Assist and the team's own assistant."""
