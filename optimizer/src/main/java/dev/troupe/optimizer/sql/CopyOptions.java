package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar.CopyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CopyOptionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CopyWordContext;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Turns the options of PostgreSQL's {@code COPY}, in either of their forms, into those of the CSV reader. */
final class CopyOptions {
    private final Source source;
    private final Map<String, String> given = new HashMap<>();

    private CopyOptions(Source source) {
        this.source = source;
    }

    static Map<String, String> of(CopyContext copy, Source source) {
        CopyOptions options = new CopyOptions(source);
        for (CopyOptionContext option : copy.copyOption()) {
            options.add(option, option.optionValue() == null ? null : Options.value(option.optionValue()));
        }
        for (CopyWordContext word : copy.copyWord()) {
            options.add(
                    word,
                    word.STRING() == null ? null : Literals.string(word.STRING().getText()));
        }
        Map<String, String> csv = options.given;
        if (!"csv".equalsIgnoreCase(csv.remove("format"))) {
            throw source.invalid("COPY reads CSV. End it with the word CSV.", copy);
        }
        csv.putIfAbsent("escape", csv.getOrDefault("quote", "\""));
        return Map.copyOf(csv);
    }

    private void add(ParserRuleContext option, @Nullable String value) {
        String word = Names.lowerCase(option);
        switch (word) {
            case "csv" -> put("format", word, option);
            case "header" -> put(word, value == null || value.equalsIgnoreCase("on") ? "true" : value, option);
            case "delimiter" -> put("sep", value, option);
            case "null" -> put("nullValue", value, option);
            case "format", "quote", "escape", "encoding" -> put(word, value, option);
            default ->
                throw source.invalid(
                        "COPY takes CSV, DELIMITER, QUOTE, ESCAPE, ENCODING, HEADER and NULL, but not " + word + ".",
                        option);
        }
    }

    private void put(String key, @Nullable String value, ParserRuleContext option) {
        if (value == null) {
            throw source.invalid("This option needs a value in quotes.", option);
        }
        if (given.put(key, value) != null) {
            throw source.invalid("This option is given twice.", option);
        }
    }
}
