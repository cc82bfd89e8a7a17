package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.Lane;

/** Rounds doubles as their shortest decimal forms would be rounded, so that 2.675 goes up although the double lies below it. */
public final class DoubleRounding {
    /** Up to here a whole number and a half has 15 digits, so it is the shortest form of the double nearest to it. */
    private static final double LARGEST = 1e14;

    private DoubleRounding() {}

    /**
     * The value times ten to the {@code digits}, as a whole number. NaN if that takes a {@code BigDecimal} to tell.
     *
     * @param toEven whether a half goes to the even neighbour, rather than away from zero
     */
    public static double scaled(double value, int digits, boolean toEven) {
        if (digits < 0 || digits > Lane.NARROW_DIGITS) {
            return Double.NaN;
        }
        double power = (double) Int128.powerOfTen(digits);
        double size = Math.abs(value);
        double below = Math.floor(size * power);
        double half = (below + 0.5) / power;
        double up = size == half ? (toEven ? below % 2 : 1) : Math.max(0, Math.signum(size - half));
        return below < LARGEST ? Math.copySign(below + up, value) + 0.0 : Double.NaN;
    }
}
