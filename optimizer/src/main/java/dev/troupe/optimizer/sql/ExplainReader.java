package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.BareNameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExplainContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExplainOptionContext;
import dev.troupe.syntax.ExplainOption;
import dev.troupe.text.Suggestions;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Reads the options of {@code EXPLAIN}: words as in Spark, or a list in parentheses as in PostgreSQL. */
final class ExplainReader {
    private final Source source;
    private final Set<ExplainOption> options = EnumSet.copyOf(ExplainOption.usualAnd());

    private ExplainReader(Source source) {
        this.source = source;
    }

    static Set<ExplainOption> options(ExplainContext explain, Source source) {
        ExplainReader reader = new ExplainReader(source);
        explain.bareName().forEach(word -> reader.set(word, true));
        explain.explainOption().forEach(reader::read);
        if (reader.options.containsAll(List.of(ExplainOption.LOGICAL, ExplainOption.DISTRIBUTED))) {
            throw source.invalid("EXPLAIN shows a plan either as LOGICAL or as DISTRIBUTED.", explain);
        }
        return Set.copyOf(reader.options);
    }

    private void read(ExplainOptionContext option) {
        String value = option.anyName() == null ? "ON" : word(option.anyName());
        if (word(option.bareName()).equals("FORMAT")) {
            switch (value) {
                case "JSON" -> options.add(ExplainOption.JSON);
                case "TEXT" -> options.remove(ExplainOption.JSON);
                default -> throw source.invalid("The FORMAT of EXPLAIN is TEXT or JSON.", option);
            }
            return;
        }
        switch (value) {
            case "ON", "TRUE" -> set(option.bareName(), true);
            case "OFF", "FALSE" -> set(option.bareName(), false);
            default -> throw source.invalid("This option of EXPLAIN is ON or OFF.", option);
        }
    }

    private void set(BareNameContext name, boolean on) {
        String word = word(name);
        List<String> known =
                Arrays.stream(ExplainOption.values()).map(Enum::name).toList();
        ExplainOption option = switch (word) {
            case "FORMATTED", "COST" -> ExplainOption.VERBOSE;
            case "CODEGEN", "INSERT", "CREATE", "DESC", "DESCRIBE" -> throw source.unsupported("EXPLAIN " + word, name);
            default -> {
                if (!known.contains(word)) {
                    throw source.invalid(
                            "EXPLAIN has no option " + word + "." + Suggestions.didYouMean(word, known), name);
                }
                yield ExplainOption.valueOf(word);
            }
        };
        if (on) {
            options.add(option);
        } else {
            options.remove(option);
        }
    }

    private static String word(ParserRuleContext name) {
        return name.getText().toUpperCase(Locale.ROOT);
    }
}
