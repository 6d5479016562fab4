<style>
@raw
:root { --ink: #1c2430; --soft: #525d6b; --rule: #d9dee5; --tint: #f4f6f8; --accent: #0072b2; }
* { box-sizing: border-box; }
html { font: 16px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; color: var(--ink); background: #fff; }
body { max-width: 58rem; margin: 0 auto; padding: 2.5rem 1.5rem 4rem; overflow-wrap: break-word; }
header p { margin: 0; color: var(--accent); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
h1 { margin: .1rem 0 1rem; font-size: 1.8rem; line-height: 1.2; }
h2 { margin: 2.2rem 0 .5rem; padding-bottom: .2rem; border-bottom: 2px solid var(--ink); font-size: 1.25rem; }
h3 { margin: 1.4rem 0 .3rem; font-size: 1rem; }
p, ul { margin: .5rem 0; }
ul { padding-left: 1.2rem; }
.answer { margin: 1rem 0; padding: .7rem 1rem; border-left: 4px solid var(--accent); background: var(--tint); font-size: 1.15rem; }
.remark, figcaption { color: var(--soft); font-size: .85rem; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .7rem; margin: 1rem 0; }
.tiles div { padding: .6rem .8rem; border: 1px solid var(--rule); border-radius: 4px; }
.tiles span { display: block; color: var(--soft); font-size: .8rem; line-height: 1.3; }
.tiles strong { display: block; font-size: 1.6rem; line-height: 1.4; }
.table { margin: .8rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums; line-height: 1.3; }
table.wide { font-size: .78rem; }
th, td { padding: .3rem .45rem; border-bottom: 1px solid var(--rule); text-align: left; }
th { border-bottom-color: var(--ink); vertical-align: bottom; }
td { max-width: 26rem; vertical-align: top; }
.number { text-align: right; }
td.number { white-space: nowrap; }
figure { margin: 1rem 0; }
svg { display: block; width: 100%; max-width: 50rem; height: auto; }
dl { margin: .6rem 0; font-size: .875rem; }
dl div { display: grid; grid-template-columns: 11rem minmax(0, 1fr); gap: .8rem; padding: .2rem 0; border-bottom: 1px solid var(--rule); }
dt { color: var(--soft); }
dd { margin: 0; }
pre { margin: .5rem 0; padding: .6rem .8rem; background: var(--tint); font-size: .75rem; white-space: pre-wrap; }
@page { margin: 16mm 15mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; } }
@media print {
  html { font-size: 9.5pt; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  h2, h3 { break-after: avoid; }
  h2 + p, h3 + p { break-after: avoid; }
  h2.sheet { margin-top: 0; break-before: page; }
  figure, tr, li, dl, .tiles, .short { break-inside: avoid; }
  .table + .remark { break-before: avoid; }
  .table { overflow: visible; }
}
@endraw
</style>
