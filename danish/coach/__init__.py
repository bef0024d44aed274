"""The coach: it judges a player's decisions by what that player could see."""
