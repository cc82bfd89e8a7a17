package dev.troupe.columnar.function.kernel;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Compiles the patterns of {@code LIKE}. Matching takes time in proportion to text times pattern at worst. */
public final class LikePattern {
    /** In a compiled pattern, the wildcards; all else is a byte from 0 to 255. */
    private static final int ANY_TEXT = -1;

    private static final int ANY_CHARACTER = -2;

    private LikePattern() {}

    public static TextTest compile(String pattern, int escape, Origin origin) {
        int[] steps = steps(pattern, escape, origin);
        List<Needle> pieces = pieces(steps);
        if (Arrays.stream(steps).anyMatch(step -> step == ANY_CHARACTER)) {
            // Most texts that do not match lack a piece, and looking for those is much quicker than matching.
            Needle[] needed =
                    pieces.stream().filter(piece -> piece.length() > 0).toArray(Needle[]::new);
            return (data, start, end) -> occurInOrder(needed, data, start, end) && matches(steps, data, start, end);
        }
        Needle prefix = pieces.getFirst();
        Needle suffix = pieces.getLast();
        if (pieces.size() == 1) {
            return prefix::isAll;
        }
        if (pieces.size() == 2 && suffix.length() == 0) {
            return prefix::isPrefix;
        }
        if (pieces.size() == 2 && prefix.length() == 0) {
            return suffix::isSuffix;
        }
        Needle[] middle = pieces.subList(1, pieces.size() - 1).toArray(Needle[]::new);
        if (prefix.length() + suffix.length() == 0) {
            return (data, start, end) -> occurInOrder(middle, data, start, end);
        }
        return (data, start, end) -> prefix.isPrefix(data, start, end)
                && suffix.isSuffix(data, start + prefix.length(), end)
                && occurInOrder(middle, data, start + prefix.length(), end - suffix.length());
    }

    private static int[] steps(String pattern, int escape, Origin origin) {
        IntStream.Builder steps = IntStream.builder();
        PrimitiveIterator.OfInt characters = pattern.codePoints().iterator();
        while (characters.hasNext()) {
            int character = characters.nextInt();
            if (character == escape) {
                character = characters.hasNext() ? characters.nextInt() : -1;
                if (character != '%' && character != '_' && character != escape) {
                    throw new TroupeException(
                            ErrorCode.INVALID_PARAMETER_VALUE,
                            "In the pattern '" + pattern + "', the escape character must come before %, _ or itself.",
                            origin);
                }
            } else if (character == '%' || character == '_') {
                steps.add(character == '%' ? ANY_TEXT : ANY_CHARACTER);
                continue;
            }
            for (byte unit : Character.toString(character).getBytes(StandardCharsets.UTF_8)) {
                steps.add(unit & 0xFF);
            }
        }
        return steps.build().toArray();
    }

    /** The literal text before, between and after the wildcards. */
    private static List<Needle> pieces(int[] steps) {
        List<Needle> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        for (int step : steps) {
            if (step < 0) {
                pieces.add(new Needle(piece.toByteArray()));
                piece.reset();
            } else {
                piece.write(step);
            }
        }
        pieces.add(new Needle(piece.toByteArray()));
        return pieces;
    }

    private static boolean occurInOrder(Needle[] needles, byte[] data, int start, int end) {
        int at = start;
        for (Needle needle : needles) {
            at = needle.find(data, at, end);
            if (at < 0) {
                return false;
            }
            at += needle.length();
        }
        return true;
    }

    /** On a mismatch only the latest {@code %} takes one more character: earlier ones could gain nothing by it. */
    private static boolean matches(int[] steps, byte[] data, int start, int end) {
        int step = 0;
        int at = start;
        int retryStep = -1;
        int retryAt = start;
        while (step < steps.length || at < end) {
            if (step < steps.length && steps[step] == ANY_TEXT) {
                retryStep = ++step;
                retryAt = at;
            } else if (at == end) {
                return false;
            } else if (step < steps.length && steps[step] == ANY_CHARACTER) {
                at = Text.next(data, at, end);
                step++;
            } else if (step < steps.length && steps[step] == (data[at] & 0xFF)) {
                at++;
                step++;
            } else if (retryStep < 0) {
                return false;
            } else {
                retryAt = Text.next(data, retryAt, end);
                at = retryAt;
                step = retryStep;
            }
        }
        return true;
    }
}
