package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnyNameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.NameListContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PathContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads names, quoted or not. */
final class Names {
    private Names() {}

    /** The name that a node of one token spells. */
    static String of(ParserRuleContext name) {
        return of(name.start);
    }

    static String of(Token name) {
        String text = name.getText();
        return name.getType() == SqlLexer.QUOTED_NAME
                ? text.substring(1, text.length() - 1).replace("``", "`")
                : text;
    }

    static String lowerCase(ParserRuleContext name) {
        return of(name).toLowerCase(Locale.ROOT);
    }

    static List<String> path(PathContext path) {
        return path(path.name(), path.anyName());
    }

    static List<String> path(ParserRuleContext first, List<AnyNameContext> others) {
        return others.isEmpty()
                ? List.of(of(first))
                : Stream.concat(Stream.of(first), others.stream())
                        .map(Names::of)
                        .toList();
    }

    /** The comments of a view's columns are not kept. */
    static List<String> list(SqlGrammar.@Nullable ViewColumnsContext names) {
        return names == null
                ? List.of()
                : names.anyName().stream().map(Names::of).toList();
    }

    static List<String> list(@Nullable NameListContext names) {
        return names == null
                ? List.of()
                : names.anyName().stream().map(Names::of).toList();
    }
}
