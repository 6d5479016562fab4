package reprise.internal.convert.otf2;

/** The tracers whose records differ in meaning. */
enum Producer {
    /** Score-P, and whatever follows its conventions. */
    SCORE_P,
    EZTRACE,
    TAU,
    /** Read as Score-P is, with a note that says so. */
    UNKNOWN;

    static final String EZTRACE_LACKS_RECEIVES = "EZTrace did not record how this run's non-blocking calls ended,"
            + " so its receives have no source, tag or size; record the run with Score-P or DUMPI";

    static Producer of(Anchor anchor, boolean namesEzTrace) {
        String creator = anchor.creator();
        if (creator.startsWith("Score-P") || creator.startsWith("Reprise")) {
            return SCORE_P;
        } else if (creator.startsWith("TAU")) {
            return TAU;
        }
        return namesEzTrace || creator.startsWith("EZTrace") ? EZTRACE : UNKNOWN;
    }
}
