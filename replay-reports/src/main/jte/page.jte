@import java.util.List
@import reprise.internal.report.page.Block
@param String kind
@param String title
@param List<Block> blocks
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
@template.style()
</head>
<body>
<header><p>Reprise · ${kind}</p><h1>${title}</h1></header>
<main>
@for(Block block : blocks)
    @template.block(block = block)
@endfor
</main>
</body>
</html>
