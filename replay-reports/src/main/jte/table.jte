@import reprise.internal.report.table.DataTable
@param DataTable table
<div class="${table.rows().size() > 16 ? "table" : "table short"}">
<table class="${table.columns().size() > 8 ? "wide" : null}">
<thead><tr>
@for(var column : table.columns())
    <th scope="col" class="${column.unit().numeric() ? "number" : null}">${column.heading()}</th>
@endfor
</tr></thead>
<tbody>
@for(int row = 0; row < table.rows().size(); row++)
    <tr>
    @for(int c = 0; c < table.columns().size(); c++)
        <td class="${table.columns().get(c).unit().numeric() ? "number" : null}">${table.text(row, c)}</td>
    @endfor
    </tr>
@endfor
</tbody>
</table>
</div>
