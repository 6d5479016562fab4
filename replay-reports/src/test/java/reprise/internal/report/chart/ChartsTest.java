package reprise.internal.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import reprise.internal.engine.replay.CriticalPath;
import reprise.internal.experiments.plan.RankActivity;
import reprise.internal.report.chart.XyChart.Axis;
import reprise.internal.report.chart.XyChart.Point;
import reprise.internal.report.table.Unit;

class ChartsTest {
    private static final String MARKUP = "<b>&\"x\"</b>";

    @Test
    void barsAreAsLongAsTheirValues() throws Exception {
        Document chart =
                parse(new BarChart("Time", Unit.SECONDS).bar("a", 1).bar("b", 3).svg());

        assertThat(width(chart, 1) / width(chart, 0)).isBetween(2.99, 3.01);
    }

    @Test
    void labelsStayTextAndMissingValuesDrawNothing() throws Exception {
        var side = new HeatMap.Side(MARKUP, List.of(MARKUP, "b"));
        List<Point> points = List.of(new Point(1, 2, MARKUP), new Point(2, Double.NaN), new Point(0, 5));
        List<String> charts = List.of(
                new BarChart(MARKUP, Unit.RATIO, MARKUP, "b")
                        .bar(MARKUP, 0, 0)
                        .spreadBar("b", Double.NaN, Double.NaN, Double.NaN)
                        .svg(),
                new XyChart(new Axis(MARKUP, Unit.COUNT, true), new Axis("y", Unit.SHARE))
                        .line(MARKUP, points)
                        .scatter("b", points)
                        .svg(),
                new XyChart(new Axis(MARKUP, Unit.COUNT), new Axis("y", Unit.SHARE, true)).svg(),
                new HeatMap(side, side, new double[][] {{0, 5}, {5, Double.NaN}}, Unit.BYTES).svg());

        for (String svg : charts) {
            assertThat(svg).doesNotContain("NaN", "Infinity", "<b>");
            assertThat(parse(svg).getDocumentElement().getTextContent()).contains(MARKUP);
        }
    }

    @Test
    void axesTakeInZeroAndEndOnRoundValues() {
        assertThat(Scale.linear(3, 47, 0, 100).ticks()).containsExactly(0.0, 10.0, 20.0, 30.0, 40.0, 50.0);
        assertThat(Scale.linear(-7, 3, 0, 100).ticks()).containsExactly(-8.0, -6.0, -4.0, -2.0, 0.0, 2.0, 4.0);
        assertThat(Scale.logarithmic(3, 470, 0, 300).position(100)).isEqualTo(200);
    }

    @Test
    void aRankThatHasFinishedIsNotDrawnAsComputing() throws Exception {
        var activity = new RankActivity(2);
        activity.finished(0, 0, 1);
        activity.finished(0, 1, 4);

        NodeList rects =
                parse(new TimelineChart(activity, CriticalPath.NONE, 4).svg()).getElementsByTagName("rect");

        // The legend's four, rank 0's row and what is drawn over it, and rank 1's row.
        assertThat(rects.getLength()).isEqualTo(7);
        assertThat(((Element) rects.item(5)).getAttribute("fill"))
                .isEqualTo(((Element) rects.item(3)).getAttribute("fill"));
        Document chart = rects.item(0).getOwnerDocument();
        assertThat(width(chart, 5) / width(chart, 4)).isBetween(0.749, 0.752);
    }

    private static double width(Document chart, int bar) {
        return Double.parseDouble(((Element) chart.getElementsByTagName("rect").item(bar)).getAttribute("width"));
    }

    private static Document parse(String svg) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
    }
}
