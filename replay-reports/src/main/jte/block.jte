@import reprise.internal.report.page.Block
@param Block block
@if(block instanceof Block.Heading heading)
    @if(heading.level() == 2)
        <h2 class="${heading.newSheet() ? "sheet" : null}">${heading.text()}</h2>
    @else
        <h3>${heading.text()}</h3>
    @endif
@elseif(block instanceof Block.Paragraph paragraph)
    <p class="${paragraph.style()}">${paragraph.text()}</p>
@elseif(block instanceof Block.Tiles row)
    <div class="tiles">
    @for(Block.Tile tile : row.tiles())
        <div><span>${tile.label()}</span><strong>${tile.value()}</strong><span>${tile.meaning()}</span></div>
    @endfor
    </div>
@elseif(block instanceof Block.Table table)
    @template.table(table = table.table())
@elseif(block instanceof Block.Figure figure)
    <figure>$unsafe{figure.svg()}<figcaption>${figure.caption()}</figcaption></figure>
@elseif(block instanceof Block.Bullets list)
    <ul>
    @for(String item : list.items())
        <li>${item}</li>
    @endfor
    </ul>
@elseif(block instanceof Block.Facts list)
    <dl>
    @for(var fact : list.facts().entrySet())
        <div><dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd></div>
    @endfor
    </dl>
@elseif(block instanceof Block.Listing listing)
    <pre>${listing.text()}</pre>
@endif
