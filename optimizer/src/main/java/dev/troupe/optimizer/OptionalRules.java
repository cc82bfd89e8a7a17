package dev.troupe.optimizer;

import dev.troupe.config.Settings;
import dev.troupe.optimizer.explore.Explorer;
import dev.troupe.optimizer.materialized.ReadMaterializedView;
import dev.troupe.optimizer.normalize.Normalizer;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.RewriteRule;
import dev.troupe.optimizer.switches.Switches;
import java.util.List;
import java.util.stream.Stream;

/** The rewrites that a session may turn off. */
public final class OptionalRules {
    private static final List<String> NAMES = Stream.of(
                    Normalizer.rewrites(),
                    Explorer.rewrites(),
                    List.of(Sharing.RULE, ReadMaterializedView.RULE, RewriteRule.PARTIALPUSH.named()))
            .flatMap(List::stream)
            .filter(Named::isOptional)
            .map(Named::name)
            .distinct()
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .toList();

    private OptionalRules() {}

    /** What {@link Setting#DISABLED_RULES} may list. */
    public static List<String> names() {
        return NAMES;
    }

    /** What the settings allow. A name that no rule has is an error. */
    public static Switches switches(Settings settings) {
        return Switches.of(settings, NAMES);
    }
}
