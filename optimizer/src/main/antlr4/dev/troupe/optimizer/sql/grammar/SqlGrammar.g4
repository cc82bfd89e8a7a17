// The syntax of SQL. It is parsed with SLL prediction alone, so no choice may depend on the rule that called.
parser grammar SqlGrammar;

options { tokenVocab = SqlLexer; }

import Statements, Queries, Expressions, Names;

wholeStatement: statement SEMICOLON* EOF;
wholeItem: item EOF;
wholeType: type EOF;
wholeName: anyName (DOT anyName)* EOF;
