"""Planning for the user's own tools, of which code knows only the names and docstrings.

Which tool:  clauses (look or act) → matching, over the catalogue → choosing → voting, by the model
Its values:  literals and guesses → stated, by the parameters' sorts → values
Look-ups:    suppliers → look_ups; a result is cut into rows, and records picks among them
The call:    calls says what is settled and what would be a guess
The answer:  relevance checks the result; answers and comparing word it
Languages:   thesaurus; japanese, with its glossary
"""
