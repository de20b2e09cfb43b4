"""Reading a request by rules, and what it permits. Start at `request.py`.

Words:        vocabulary; mentions and places find the paths and quotes
Clauses:      rewordings; english and japanese cut sentences into a `Clause` each
Wants:        sequence → wants, with actions, spelled and members; doubts keeps the words left over
Limits:       limits and spared say what is ruled out; permission judges a change
Conversation: conversation reads a file; turn and followups read a message in the light of the rest
"""
