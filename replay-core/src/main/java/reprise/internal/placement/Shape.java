package reprise.internal.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import reprise.internal.base.InputException;
import reprise.internal.site.SiteText;

/** The lengths of a grid whose cells are numbered with the first axis fastest. */
public record Shape(int[] lengths) {
    static final Shape NONE = new Shape(new int[0]);
    private static final int MOST_AXES = 8;

    static Shape parse(String text, Function<String, InputException> error) {
        int[] lengths =
                Arrays.stream(text.split("[xX]", -1)).mapToInt(SiteText::number).toArray();
        double cells = 1;
        for (int length : lengths) {
            cells *= Math.max(0, length);
        }
        if (cells < 1 || cells > Integer.MAX_VALUE || lengths.length > MOST_AXES) {
            throw error.apply(
                    "needs a shape such as 8x4x4, of up to " + MOST_AXES + " axes, not " + SiteText.quote(text));
        }
        return new Shape(lengths);
    }

    /** The most even grid of exactly so many cells, longest axis first, as MPI_Dims_create asks. */
    static Shape nearCube(int cells, int axes) {
        if (axes == 1) {
            return new Shape(new int[] {cells});
        }
        int[] best = {};
        for (int first : divisors(cells)) {
            int[] rest = nearCube(cells / first, axes - 1).lengths;
            if (rest[0] <= first) {
                best = new int[axes];
                best[0] = first;
                System.arraycopy(rest, 0, best, 1, rest.length);
                break;
            }
        }
        return new Shape(best);
    }

    /** In rising order. */
    static List<Integer> divisors(int number) {
        List<Integer> divisors = new ArrayList<>();
        for (int small = 1; small <= number / small; small++) {
            if (number % small == 0) {
                divisors.add(small);
                if (small != number / small) {
                    divisors.add(number / small);
                }
            }
        }
        divisors.sort(null);
        return divisors;
    }

    public int axes() {
        return lengths.length;
    }

    int cells() {
        int cells = 1;
        for (int length : lengths) {
            cells *= length;
        }
        return cells;
    }

    public int[] coordinates(int cell) {
        int[] coordinates = new int[lengths.length];
        int rest = cell;
        for (int axis = 0; axis < lengths.length; axis++) {
            coordinates[axis] = rest % lengths[axis];
            rest /= lengths[axis];
        }
        return coordinates;
    }

    int cell(int[] coordinates) {
        int cell = 0;
        for (int axis = lengths.length - 1; axis >= 0; axis--) {
            cell = cell * lengths[axis] + coordinates[axis];
        }
        return cell;
    }

    @Override
    public String toString() {
        return Arrays.stream(lengths).mapToObj(Integer::toString).collect(Collectors.joining("x"));
    }
}
