package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PairsContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads lists of keys and values. */
final class Options {
    private Options() {}

    /** The values by lower-case key. The map may be changed. */
    static Map<String, String> of(@Nullable PairsContext pairs, Source source) {
        Map<String, String> options = new HashMap<>();
        for (OptionContext option : pairs == null ? List.<OptionContext>of() : pairs.option()) {
            String key = option.key != null ? unquoted(option.key) : String.join(".", Names.path(option.path()));
            if (options.put(key.toLowerCase(Locale.ROOT), value(option.optionValue())) != null) {
                throw source.invalid("The option " + key + " is given twice.", option);
            }
        }
        return options;
    }

    /** What a node of one token says, without its quotes. */
    static String value(ParserRuleContext node) {
        return node.start.getType() == SqlLexer.QUOTED_NAME ? Names.of(node) : unquoted(node.start);
    }

    static String unquoted(Token token) {
        return token.getType() == SqlLexer.STRING ? Literals.string(token.getText()) : token.getText();
    }
}
