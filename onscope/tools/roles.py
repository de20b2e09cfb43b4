"""Parameter types that say what a string is for, so that code can list the values that fit."""

from typing import Annotated, Literal

from pydantic import Field

File = Annotated[str, Field(json_schema_extra={"role": "file"})]  # one that exists
Files = Annotated[list[str], Field(min_length=1, json_schema_extra={"role": "files"})]
NewFile = Annotated[str, Field(json_schema_extra={"role": "new_file"})]
Destination = Annotated[str, Field(json_schema_extra={"role": "destination"})]
Term = Annotated[str, Field(json_schema_extra={"role": "term"})]  # to search for
Passage = Annotated[str, Field(json_schema_extra={"role": "passage"})]  # of the file
NewPassage = Annotated[str, Field(json_schema_extra={"role": "new_passage"})]
Line = Annotated[str, Field(json_schema_extra={"role": "line"})]  # or a part of one
Key = Annotated[str, Field(json_schema_extra={"role": "key"})]  # of a setting in the file
KeyValue = Annotated[str, Field(json_schema_extra={"role": "value"})]
OldText = Annotated[str, Field(json_schema_extra={"role": "old"})]  # as the request spells it
NewText = Annotated[str, Field(json_schema_extra={"role": "new"})]
Content = Annotated[str, Field(json_schema_extra={"role": "content"})]
Place = Annotated[Literal["end", "start"], Field(json_schema_extra={"role": "place"})]
Command = Annotated[str, Field(json_schema_extra={"role": "command"})]
TableFile = Annotated[str, Field(json_schema_extra={"role": "table"})]
Sql = Annotated[str, Field(json_schema_extra={"role": "sql"})]
ChartFile = Annotated[str, Field(json_schema_extra={"role": "chart_file"})]
ChartKind = Literal["bar", "line", "pie", "scatter"]
Code = Annotated[str, Field(json_schema_extra={"role": "code"})]
WebQuery = Annotated[str, Field(json_schema_extra={"role": "web_query"})]
