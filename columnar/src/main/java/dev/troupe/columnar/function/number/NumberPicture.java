package dev.troupe.columnar.function.number;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A picture of a number, such as {@code $99,990.00S}, by which it is written and read. A run of digits that starts
 * with 0 before the point stands for exactly so many digits, and any other for at most so many.
 */
final class NumberPicture {
    private static final Pattern FORM =
            Pattern.compile("(S|MI)?(\\$)?([09]+(?:,[09]+)*)?(?:(\\.)([09]*))?(\\$)?(PR|MI|S)?");

    private final String leadingSign;
    private final boolean dollar;
    private final List<String> groups;
    private final boolean point;
    private final int wholeDigits;
    private final int scale;
    private final String trailingSign;

    NumberPicture(String picture) {
        Matcher form =
                FORM.matcher(picture.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        if (!form.matches() || form.group(6) != null) {
            throw invalid(picture);
        }
        leadingSign = part(form, 1);
        dollar = form.group(2) != null;
        groups = form.group(3) == null ? List.of() : List.of(form.group(3).split(",", -1));
        point = form.group(4) != null;
        wholeDigits = String.join("", groups).length();
        scale = part(form, 5).length();
        trailingSign = part(form, 7);
        if (wholeDigits + scale == 0 || (!leadingSign.isEmpty() && leadingSign.equals(trailingSign))) {
            throw invalid(picture);
        }
    }

    DecimalType type() {
        return new DecimalType(wholeDigits + scale, scale);
    }

    /** The number that a text shows, or null if the text does not fit the picture. */
    @Nullable
    BigDecimal read(String text) {
        StringBuilder rest = new StringBuilder(text.length());
        text.chars()
                .filter(character -> !Character.isWhitespace(character))
                .forEach(character -> rest.append((char) character));
        boolean negative = trailingSign.equals("PR") && take(rest, 0, '<');
        if (negative && !take(rest, rest.length() - 1, '>')) {
            return null;
        }
        negative ^= takeSign(rest, 0, leadingSign) ^ takeSign(rest, rest.length() - 1, trailingSign);
        if (dollar && !take(rest, 0, '$')) {
            return null;
        }
        int dot = point ? rest.indexOf(".") : -1;
        String fraction = dot < 0 ? "" : rest.substring(dot + 1);
        List<String> written = List.of((dot < 0 ? rest.toString() : rest.substring(0, dot)).split(",", -1));
        String digits = String.join("", written) + fraction;
        if (digits.isEmpty()
                || !digits.chars().allMatch(digit -> digit >= '0' && digit <= '9')
                || fraction.length() > scale
                || !fits(written)) {
            return null;
        }
        BigDecimal number = new BigDecimal(digits).movePointLeft(fraction.length());
        return negative ? number.negate() : number;
    }

    /** The number as text, with # for every digit if it does not fit. */
    String write(BigDecimal number) {
        BigDecimal size = number.abs().stripTrailingZeros();
        boolean fits = size.scale() <= scale && (size.signum() == 0 || size.precision() - size.scale() <= wholeDigits);
        String digits = "#".repeat(wholeDigits + scale);
        if (fits) {
            String shown = size.signum() == 0
                    ? ""
                    : size.movePointRight(scale).toBigInteger().toString();
            digits = " ".repeat(wholeDigits + scale - Math.max(scale, shown.length()))
                    + "0".repeat(Math.max(0, scale - shown.length()))
                    + shown;
        }
        StringBuilder text = new StringBuilder();
        int at = 0;
        for (String group : groups) {
            if (at > 0) {
                text.append(Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
            }
            String part = digits.substring(at, at + group.length());
            text.append(group.startsWith("0") ? part.replace(' ', '0') : part);
            at += group.length();
        }
        text.append(point ? "." : "").append(digits, wholeDigits, digits.length());
        // A blank before the point becomes a zero, unless a sign has moved there.
        String signed =
                signed(text.insert(0, dollar ? "$" : ""), number.signum() < 0).replace(" .", "0.");
        return scale == 0 ? signed.replace('.', ' ') : signed;
    }

    /** A sign in front stands next to the first digit. */
    private String signed(StringBuilder text, boolean negative) {
        int first = text.length() - text.toString().stripLeading().length();
        if (trailingSign.equals("PR")) {
            return (negative ? text.insert(first, '<').append('>') : text.append("  ")).toString();
        }
        return text.insert(first, sign(leadingSign, negative))
                .append(sign(trailingSign, negative))
                .toString();
    }

    private static String sign(String kind, boolean negative) {
        return kind.isEmpty() ? "" : negative ? "-" : kind.equals("S") ? "+" : " ";
    }

    private boolean fits(List<String> written) {
        if (groups.isEmpty()) {
            return written.equals(List.of(""));
        }
        for (int i = 1; i <= groups.size(); i++) {
            String group = groups.get(groups.size() - i);
            int length = i <= written.size() ? written.get(written.size() - i).length() : 0;
            if (group.startsWith("0") ? length != group.length() : length > group.length()) {
                return false;
            }
        }
        return written.size() <= groups.size();
    }

    private static boolean takeSign(StringBuilder text, int at, String kind) {
        return !(kind.equals("S") && take(text, at, '+'))
                && (kind.equals("S") || kind.equals("MI"))
                && take(text, at, '-');
    }

    private static boolean take(StringBuilder text, int at, char wanted) {
        boolean found = !text.isEmpty() && text.charAt(at) == wanted;
        if (found) {
            text.deleteCharAt(at);
        }
        return found;
    }

    private static String part(Matcher form, int group) {
        return Objects.requireNonNullElse(form.group(group), "");
    }

    private static TroupeException invalid(String picture) {
        return new TroupeException(
                ErrorCode.INVALID_FORMAT,
                "'" + picture
                        + "' is not a picture of a number. Its form is [S|MI][$]digits[.digits][S|MI|PR], with 0, 9 and commas for digits.");
    }
}
