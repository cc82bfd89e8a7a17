package dev.troupe.optimizer.switches;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words that the setting {@code rewrite_rule} may list. */
public enum RewriteRule {
    MAGICSET,
    PARTIALPUSH,
    UNIQUECHECK,
    DISABLEREP,
    INTARGETLIST,
    PREDPUSH,
    PREDPUSHNORMAL,
    PREDPUSHFORCE;

    private static final String NONE = "none";

    public Named named() {
        return new Named.Step(word());
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Set<RewriteRule> parse(String list) {
        List<String> words = Stream.of(values()).map(RewriteRule::word).toList();
        Set<RewriteRule> rules = EnumSet.noneOf(RewriteRule.class);
        for (String item : list.split(",", -1)) {
            String word = item.strip().toLowerCase(Locale.ROOT);
            if (words.contains(word)) {
                rules.add(values()[words.indexOf(word)]);
            } else if (!word.isEmpty() && !word.equals(NONE)) {
                throw new TroupeException(
                        ErrorCode.INVALID_SETTING_VALUE,
                        "There is no rewrite rule `%s`. Write %s, or any of %s."
                                .formatted(item.strip(), NONE, String.join(", ", words)));
            }
        }
        return rules;
    }
}
