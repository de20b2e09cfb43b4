"""Planning for the user's own tools, of which code knows only the names and docstrings.

Which tool:  clauses (look or act) → matching, over the catalogue → choosing → voting, by the model
Its values:  literals and guesses → stated, by the parameters' sorts → values
Look-ups:    suppliers → look_ups; a result is cut into rows, and records picks among them
The call:    calls says what is settled and what would be a guess; cautions, what it would ignore
The answer:  relevance checks the result; answers and comparing word it
Languages:   thesaurus; japanese, with its glossary

Words choose the tool only among more than five, all the user's own (`clauses.words_may_decide`).
Among fewer, or beside the bundled tools, the model chooses. Look-ups and cautions apply either way,
except in an open step ("until ..."), where only trails narrows the choice (`calls.is_narrowed`).
"""
