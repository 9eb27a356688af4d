from reprolens.reports.render import to_fragment as to_fragment
