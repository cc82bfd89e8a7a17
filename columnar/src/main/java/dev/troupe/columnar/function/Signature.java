package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a function of any kind is called, and its line in the reference. The name and the number of arguments are read
 * from the usage line, so the reference cannot disagree with them.
 *
 * @param names the name, then its aliases
 */
public record Signature(List<String> names, String usage, String description, int fewest, int most) {
    /** From a usage line such as {@code f(a, b[, c[, d]])}, {@code f([a, ]b)} or {@code f(a[, ...])}. */
    public static Signature of(String usage, String description) {
        int open = usage.indexOf('(');
        String list = usage.substring(open + 1, usage.lastIndexOf(')'));
        int optional = list.indexOf('[');
        String required = optional < 0 ? list : list.substring(0, optional) + list.substring(list.lastIndexOf(']') + 1);
        return new Signature(
                List.of(usage.substring(0, open)),
                usage,
                description,
                count(required),
                list.contains("...") ? Integer.MAX_VALUE : count(list));
    }

    public String name() {
        return names.getFirst();
    }

    public Signature alias(String... aliases) {
        return new Signature(
                Stream.concat(names.stream(), Stream.of(aliases)).toList(), usage, description, fewest, most);
    }

    /** The same function, shown in the reference as it is usually written, such as {@code a + b}. */
    public Signature writtenAs(String form) {
        return new Signature(names, form, description, fewest, most);
    }

    /** Fails unless a call, under the name {@code called}, may have so many arguments. */
    public void checkCount(String called, int arguments, Origin origin) {
        if (arguments < fewest || arguments > most) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "`%s` cannot take %d argument%s. Its form is %s."
                            .formatted(called, arguments, arguments == 1 ? "" : "s", usage),
                    origin);
        }
    }

    private static int count(String list) {
        return list.isEmpty() ? 0 : list.split(",", -1).length;
    }
}
