package dev.troupe.columnar.function.text;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;

/** Levenshtein's distance between the first two arguments, a row of the table at a time. */
final class EditDistance implements RowFunction {
    private final Scratch scratch = new Scratch();

    @Override
    public void apply(Cursor row) {
        Text left = row.text(0);
        Text right = row.text(1);
        long most = row.arguments() > 2 ? row.integer(2) : Long.MAX_VALUE;
        int[] characters = scratch.ids(right.byteLength());
        int length = 0;
        for (int at = right.start(); at < right.end(); at = right.next(at)) {
            characters[length++] = right.codePointAt(at);
        }
        int[] costs = scratch.starts(length + 1);
        System.arraycopy(Vectors.identity(length + 1), 0, costs, 0, length + 1);
        int least = 0;
        for (int at = left.start(); at < left.end() && least <= most; at = left.next(at)) {
            least = advance(costs, characters, length, left.codePointAt(at));
        }
        row.set(costs[length] > most ? -1 : costs[length]);
    }

    /** Takes in one more character, and returns the least cost in the new row. */
    private static int advance(int[] costs, int[] characters, int length, int character) {
        int diagonal = costs[0]++;
        int least = costs[0];
        for (int i = 1; i <= length; i++) {
            int above = costs[i];
            costs[i] = Math.min(Math.min(above, costs[i - 1]) + 1, diagonal + (characters[i - 1] == character ? 0 : 1));
            least = Math.min(least, costs[i]);
            diagonal = above;
        }
        return least;
    }
}
